<archive version="1" players="2" domain="csp" mode="sync">
  <config init="100" maxTurns="1" timeslotMs="1000" mindec="0.01" maxOffers="5"
          maxVars="100" maxConstraints="2000" maxWeight="1000" maxClauseLength="3"/>
  <turn round="1" seat="1"><create id="1" type="22" price="0.5"/><create id="2" type="2" price="0.9"/></turn>
  <turn round="1" seat="2">
    <buy id="1" seller="1"/>
    <create id="3" type="2" price="0.89" replaces="2"/>
    <create id="4" type="6" price="0.4"/>
  </turn>
  <turn round="2" seat="1">
    <deliverR id="1"><rawMaterial><constraint weight="1" relation="22" vars="1 2 3"/></rawMaterial></deliverR>
  </turn>
  <turn round="2" seat="2"><deliverF id="1" assignment="1 -2 -3" quality="1"/></turn>
  <result>
    <account seat="1" balance="99.5" removed="false" rank="2"/>
    <account seat="2" balance="100.5" removed="false" rank="1"/>
  </result>
</archive>
