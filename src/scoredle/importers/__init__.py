"""Games from elsewhere: shares, screenshots, chats and logs."""
