"""Clause-learning search over the cells. search.pxd has the loop, and state.pxd the nouns."""
