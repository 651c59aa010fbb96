"""What a mail says, as blocks from which both its text and its HTML are written."""
