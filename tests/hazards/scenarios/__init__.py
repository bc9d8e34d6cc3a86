"""What a kernel does. A scenario writes a body into a draft, and knows its risk."""
