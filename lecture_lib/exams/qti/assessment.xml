<?xml version="1.0" encoding="UTF-8"?>
{% macro material(html) %}<material><mattext texttype="text/html">{{ html }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro feedback(name, html) %}<itemfeedback ident="{{ name }}_fb"><flow_mat>{{ material(html) }}</flow_mat></itemfeedback>{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ exam.title }} {{ exam.code }}">
<section ident="root_section">
{% for section in sections %}
{% set group = ident ~ "_g" ~ loop.index %}
<section ident="{{ group }}" title="{{ section.title }}">
  <selection_ordering><selection>
    <selection_number>1</selection_number>
    <selection_extension><points_per_item>{{ section.points }}</points_per_item></selection_extension>
  </selection></selection_ordering>
  {% for question in section.questions %}
  <item ident="{{ group }}_v{{ loop.index }}" title="{{ section.title }}, variant {{ loop.index }}">
    <itemmetadata><qtimetadata>
      {{ field("question_type", "multiple_choice_question" if question.options else "numerical_question") }}
      {{ field("points_possible", section.points) }}
    </qtimetadata></itemmetadata>
    <presentation>
      {{ material(question.html) }}
      {% if question.options %}
      <response_lid ident="response1" rcardinality="Single"><render_choice>
        {% for option in question.options %}
        <response_label ident="{{ loop.index }}">{{ material(option.html) }}</response_label>
        {% endfor %}
      </render_choice></response_lid>
      {% else %}
      <response_str ident="response1" rcardinality="Single">
        <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
      </response_str>
      {% endif %}
    </presentation>
    <resprocessing>
      <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
      <respcondition continue="Yes">
        <conditionvar><other/></conditionvar>
        <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
      </respcondition>
      {% for option in question.options %}
      {% if option.why %}
      <respcondition continue="Yes">
        <conditionvar><varequal respident="response1">{{ loop.index }}</varequal></conditionvar>
        <displayfeedback feedbacktype="Response" linkrefid="{{ loop.index }}_fb"/>
      </respcondition>
      {% endif %}
      {% endfor %}
      <respcondition continue="No">
        {% for option in question.options %}
        {% if not option.why %}
        <conditionvar><varequal respident="response1">{{ loop.index }}</varequal></conditionvar>
        {% endif %}
        {% else %}
        <conditionvar><or>
          <varequal respident="response1">{{ question.number.exact }}</varequal>
          <and>
            <vargte respident="response1">{{ question.number.exact - question.number.margin }}</vargte>
            <varlte respident="response1">{{ question.number.exact + question.number.margin }}</varlte>
          </and>
        </or></conditionvar>
        {% endfor %}
        <setvar action="Set" varname="SCORE">100</setvar>
      </respcondition>
    </resprocessing>
    {{ feedback("general", question.solution) }}
    {% for option in question.options %}
    {% if option.why %}
    {{ feedback(loop.index, option.why) }}
    {% endif %}
    {% endfor %}
  </item>
  {% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
