"""What differs between runtimes, and the small tools that every part uses."""
