"""What tgfast asks of the operating system: processes, files and the terminal."""
