<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="abismith" tests="{{junit.tests}}" failures="{{junit.failures}}" errors="{{junit.errors}}" skipped="{{junit.skipped}}" time="{{junit.seconds}}">
    <properties>
      <property name="verdict" value="{{verdict}}: {{summary}}"/>
      <property name="target" value="{{target}}"/>
      {{#sides}}
      <property name="{{role}}" value="{{name}}: {{version}}"/>
      {{/sides}}
    </properties>
    {{#runs}}
    <testcase classname="abismith.runs" name="{{name}}" time="{{seconds}}">
      {{#error}}
      <error message="the run was not completed">{{error}}</error>
      {{/error}}
      <system-out>{{work}}</system-out>
    </testcase>
    {{/runs}}
    <testcase classname="abismith.measurements" name="nothing got worse">
      {{#any_regressions}}
      <failure message="worse than before">
      {{#regressions}}
{{.}}
      {{/regressions}}
      </failure>
      {{/any_regressions}}
    </testcase>
    {{#findings}}
    <testcase classname="abismith.findings" name="{{id}}">
      {{#fails}}
      <failure type="{{status}}" message="{{status}}: {{headline}}">{{fact_lines}}
{{source}}</failure>
      {{/fails}}
      {{#skipped}}
      <skipped message="{{status}}: {{headline}}"/>
      {{/skipped}}
    </testcase>
    {{/findings}}
  </testsuite>
</testsuites>
