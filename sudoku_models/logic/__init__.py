"""Human strategies: the state of the candidates, the steps that change it, and their log."""
