"""The layouts in which people save word lists. Each turns a text into a Listing."""
