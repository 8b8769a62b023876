"""From sensor readings to a whole field: the estimators, their training and scoring."""
