"""What primitives say together. The logic and both back ends use it."""
