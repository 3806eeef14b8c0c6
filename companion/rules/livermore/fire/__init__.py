"""Tables III and IV: fire."""
