"""The compiled parts. They import nothing from outside but the compiler, so the cache depends on this folder alone."""
