id: revsite-examples
title: Worked examples
language: en
