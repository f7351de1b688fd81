"""Work that no request waits for, kept in the database until some worker has done it."""
