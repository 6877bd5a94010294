"""The faces of RSP Explorer: the dashboard's widgets, views and charts, and the `rsp` command."""
