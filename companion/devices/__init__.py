"""Cameras, serial ports and the panel: bytes and pins in, readings out."""
