"""Commands under kills, full disks, rivals, damaged caches and cut lines, and at their limits."""
