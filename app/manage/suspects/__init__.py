"""Players whose cards fell too well: working out their luck, and showing it to the operator."""
