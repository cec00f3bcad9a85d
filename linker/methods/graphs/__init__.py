"""The graph methods of thesis §4.2: context graphs, quasi-cliques, and re-ranking by them."""
