"""Looking after people: accounts, the operator's console and suspects. It may import `competition`, `play`, `core`."""
