"""What every app stands on: errors, middleware, jobs and limits. It imports no app."""
