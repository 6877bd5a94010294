"""AppTest runs a script, and app.py is an ASGI app."""

import app

app.main()
