"""The page's API. It is private: programs use the library, or the commands' JSON."""
