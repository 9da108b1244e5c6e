# Six rolled ability scores, best first, beside the standard array.
METHOD = "4d6kh3"  # the roll for one score
STANDARD = [15, 14, 13, 12, 10, 8]  # the array that could be taken

scores = rolls(METHOD, len(STANDARD))
total = sum(scores)
above = sum([score > fixed for score, fixed in zip(scores, STANDARD)])
below = sum([score < fixed for score, fixed in zip(scores, STANDARD)])
if above > 0 and below > 0:
    end("mixed")
elif above > 0:
    end("better")
elif below > 0:
    end("worse")
end("same")
