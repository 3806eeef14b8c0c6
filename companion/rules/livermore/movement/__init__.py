"""Tables VI and X: marches, delays, messages, supply and engineers."""
