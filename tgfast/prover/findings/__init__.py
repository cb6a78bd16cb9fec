"""What is true in a figure and worth telling, the most surprising first."""
