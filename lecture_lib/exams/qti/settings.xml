<?xml version="1.0" encoding="UTF-8"?>
{# Unpublished, and with results hidden, so that the first to finish cannot pass the solutions on. #}
<quiz identifier="{{ ident }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ exam.title }} {{ exam.code }}</title>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ exam.points }}</points_possible>
  <allowed_attempts>1</allowed_attempts>
  <shuffle_answers>true</shuffle_answers>
  <hide_results>always</hide_results>
  <show_correct_answers>false</show_correct_answers>
  <available>false</available>
</quiz>
