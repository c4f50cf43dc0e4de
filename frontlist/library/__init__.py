"""What `import frontlist` offers. Only plain data and `Error` pass out of here."""
