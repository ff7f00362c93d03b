<archive version="1" players="4" domain="cnf" mode="async">
  <config init="0.5" maxTurns="2" timeslotMs="1000" mindec="0.01" maxOffers="5" maxVars="9" maxConstraints="9" maxWeight="9" maxClauseLength="3"/>
  <removed round="0" seat="4" rule="11" reason="crashed">&lt;join<![CDATA[>]]></removed>
  <turn round="1" seat="1"><create id="1" type="1:1 2:0" price="0.1"/><create id="2" type="1:0 1:0" price="2e-1"/></turn>
  <turn round="1" seat="2"><buy id="1" seller="1"/></turn>
  <turn round="1" seat="3"><buy id="2" seller="1"/></turn>
  <turn round="1" seat="1"><deliverR id="1"><rawMaterial><clause weight="3" literals="-1 -2"/></rawMaterial></deliverR></turn>
  <turn round="2" seat="2"><deliverF id="1" assignment="1 -2" quality="1"/></turn>
  <removed round="2" seat="1" rule="9"/>
  <removed round="2" seat="3" rule="10" together="false"/>
  <result>
    <account seat="1" balance="-0.4" removed="true" rank="2"/><account seat="2" balance="1.4" removed="false" rank="1"/>
    <account seat="3" balance="0.5" removed="true" rank="2"/><account seat="4" balance="0.5" removed="true" rank="2"/>
  </result>
</archive>
