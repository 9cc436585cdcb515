"""The pipeline: logic, then a solver, then the check of every rule."""
