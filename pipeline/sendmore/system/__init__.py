"""What the operating system gives: signals, threads and folders. Private."""
