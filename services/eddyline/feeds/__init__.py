"""Live readings from files, pipes and brokers, assembled into frames."""
