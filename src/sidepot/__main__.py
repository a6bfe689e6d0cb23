from sidepot.cli import main

main()
