"""The publishers that are installed with Frontlist."""
