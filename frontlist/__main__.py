from frontlist.cli import main

main()
