"""What every layer shares: errors, limits, checks, threads and safe writing."""
