"""What all files and all typed text go through, whichever game they are for."""
