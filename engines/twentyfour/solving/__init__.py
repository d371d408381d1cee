"""What some numbers can make, how, and how hard that is to see."""
