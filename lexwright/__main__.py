from lexwright.cli import main

main()
