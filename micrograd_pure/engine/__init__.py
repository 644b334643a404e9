"""The graph: its nodes, and the sweeps over it. No derivative formula lives here."""
