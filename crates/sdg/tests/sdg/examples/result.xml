<result>
  <account seat="1" balance="101.25" removed="false" rank="1"/>
  <account seat="2" balance="98.75" removed="false" rank="2"/>
  <account seat="3" balance="100" removed="true" rank="3"/>
</result>
