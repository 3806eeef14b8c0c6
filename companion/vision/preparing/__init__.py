"""Second stage: what the frame shows, beside what the bare map would show under the same light."""
