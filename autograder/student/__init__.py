"""What a student does with their own work. All of it travels in releases."""
