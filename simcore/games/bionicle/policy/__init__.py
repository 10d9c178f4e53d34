"""The `default` policy: it scores each legal action by named, weighted features, and takes the best."""
