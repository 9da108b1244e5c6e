# What the challenge's own program does, against the challenge's text.
base: challenge
countdown: 4
late-wish: free
