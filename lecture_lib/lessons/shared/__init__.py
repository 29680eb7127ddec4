"""What several chapters draw or fit. No chapter's lesson imports another's."""
