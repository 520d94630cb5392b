"""The searches for products and long multiplications. Private."""
