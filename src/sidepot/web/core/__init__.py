"""What every app stands on: the environment, the data folder, errors, middleware, jobs and limits."""
