title: Scales drill
description: Nominal, ordinal, interval and ratio data.
tags: [scales]
items:
  - q: On which scale are postal codes measured?
    options:
      - text: Interval
        why: The difference between two codes measures nothing.
      - text: Nominal
        correct: true
      - text: Ratio
        why: A postal code is a label, not a quantity, even if it is written in digits.
      - text: Ordinal
        why: You can sort the codes, but a higher code is not more of anything.
    a: A postal code only identifies an area. The one meaningful comparison is "same or different".

  - q: A survey records satisfaction as poor, fair, good or excellent. On which scale is that?
    options:
      - text: Nominal
        why: These categories have a natural order, which a nominal scale lacks.
      - text: Interval
        why: Nothing says that the step from poor to fair equals the step from good to excellent.
      - text: Ratio
        why: There are neither equal steps nor a true zero.
      - text: Ordinal
        correct: true
    a: The answers have an order, but the gaps between them have no defined size.

  - q: What does a ratio scale have that an interval scale lacks?
    options:
      - text: A true zero
        correct: true
      - text: An order
        why: An interval scale already has an order, as an ordinal scale does.
      - text: Equal steps
        why: An interval scale already has equal steps.
      - text: Negative values
        why: Interval scales such as Celsius have negative values. They do not make a ratio scale.
    a: On a ratio scale, zero means none of the quantity. That is what makes "twice as much" meaningful.

  - q: Why is it wrong to call 40 °C twice as hot as 20 °C?
    options:
      - text: Celsius temperatures are only ordered categories
        why: That describes an ordinal scale. Celsius has equal steps as well.
      - text: Such ratios only hold in Fahrenheit
        why: Fahrenheit is an interval scale too, with another arbitrary zero.
      - text: The zero of the Celsius scale is arbitrary
        correct: true
      - text: Celsius degrees are not all the same size
        why: They are the same size, so differences are meaningful.
    a: A meaningful ratio would be the same in any unit. In Fahrenheit these are \val{40*9/5 + 32} and \val{20*9/5 + 32}, a ratio of about \val{(40*9/5 + 32)/(20*9/5 + 32):2}.

  - q: Which summary is valid for nominal data, such as blood group?
    options:
      - text: The range
        why: A range needs a largest and a smallest value, and a difference between them.
      - text: The median
        why: A median needs an order.
      - text: The mean
        why: A mean needs equal steps. The average of category codes has no meaning.
      - text: The mode
        correct: true
    a: Nominal values can only be counted, and the mode is the value with the highest count.

  - q: Which two measurement scales are categorical?
    options:
      - text: Ordinal and interval
        why: An interval scale measures a quantity in equal steps, so it is numerical.
      - text: Interval and ratio
        why: These are the two numerical scales.
      - text: Nominal and ordinal
        correct: true
      - text: Nominal and ratio
        why: Nominal is categorical, but a ratio scale is numerical.
    a: Both put things into categories, and only ordinal categories have an order. Neither has a unit, so arithmetic on them has no meaning.
