<welcome seat="1" players="3" domain="csp" mode="sync">
  <config init="100" maxTurns="15" timeslotMs="1000" mindec="0.01" maxOffers="5"
          maxVars="100" maxConstraints="2000" maxWeight="1000" maxClauseLength="3"/>
</welcome>
