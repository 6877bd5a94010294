from rsp_ui.cli import main

main()
