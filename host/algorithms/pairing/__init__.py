"""The optimal ate and Tate pairings."""
