"""How an operation is declared, and what follows from all the declarations."""
