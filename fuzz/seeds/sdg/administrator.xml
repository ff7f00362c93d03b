<welcome seat="1" players="3" domain="csp" mode="sync">
  <config init="100" maxTurns="15" timeslotMs="1000" mindec="0.01" maxOffers="5"
          maxVars="100" maxConstraints="2000" maxWeight="1000" maxClauseLength="3"/>
</welcome>
<state round="3" windDown="false">
  <account seat="1" balance="99.8" removed="false"/>
  <account seat="2" balance="100.2" removed="false"/>
  <account seat="3" balance="100" removed="true"/>
  <forSale id="7" seller="2" type="22" price="0.48"/>
  <forSale id="8" seller="2" type="2" price="0.9"/>
  <bought id="3" seller="2" buyer="1" type="22" price="0.45" delivered="true">
    <rawMaterial><constraint weight="2" relation="22" vars="1 2 3"/></rawMaterial>
  </bought>
  <bought id="4" seller="1" buyer="2" type="6 22" price="0.35" delivered="false"/>
  <finished id="1" seller="1" buyer="2" type="2" price="0.1" quality="0.2"/>
  <refused action="buy" id="6" reason="already sold"/>   <!-- asynchronous game only -->
</state>
<result>
  <account seat="1" balance="101.25" removed="false" rank="1"/>
  <account seat="2" balance="98.75" removed="false" rank="2"/>
  <account seat="3" balance="100" removed="true" rank="3"/>
</result>
