"""From the truth to what each seat knows, by way of hold and release."""
