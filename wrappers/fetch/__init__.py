"""The one HTTP client: limits, robots.txt, pacing and the address rule."""
