from workmate.cli import main

main()
